//! Every list is shown a page at a time.

#[derive(Clone, Debug)]
pub struct Paged<T> {
    pub rows: Vec<T>,
    /// Counts from 1.
    pub page: u64,
    pub pages: u64,
    pub total: u64,
}

impl<T> Paged<T> {
    /// A page past the end gives the last. `all` has `total` rows.
    pub fn of(all: impl Iterator<Item = T>, total: usize, page: u64, rows_per_page: usize) -> Self {
        let pages = total.div_ceil(rows_per_page).max(1) as u64;
        let page = page.clamp(1, pages);
        let rows = all.skip((page - 1) as usize * rows_per_page).take(rows_per_page).collect();
        Self { rows, page, pages, total: total as u64 }
    }

    pub fn filter_map<U>(self, change: impl FnMut(T) -> Option<U>) -> Paged<U> {
        let Self { rows, page, pages, total } = self;
        Paged { rows: rows.into_iter().filter_map(change).collect(), page, pages, total }
    }

    /// For a list that was paged from its newest row, and reads down to it.
    pub fn reversed(mut self) -> Self {
        self.rows.reverse();
        self
    }
}
