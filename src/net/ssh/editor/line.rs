//! The [`Line`] that is being typed, and those that were typed before it.

use std::collections::VecDeque;

use super::keys::Key;

const HISTORY_LINES: usize = 50;

/// A text, a cursor in it, and the history.
#[derive(Debug, Default)]
pub struct Line {
    text: String,
    /// This is always at the boundary of a letter.
    cursor: usize,
    /// The latest line comes first.
    history: VecDeque<String>,
    /// The place in the history that is shown, and what had been typed before the player went there.
    recalled: Option<(usize, String)>,
}

impl Line {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn before_cursor(&self) -> &str {
        self.text.get(..self.cursor).unwrap_or_default()
    }

    pub fn is_at_the_end(&self) -> bool {
        self.cursor == self.text.len()
    }

    pub fn insert(&mut self, letter: char) {
        self.text.insert(self.cursor, letter);
        self.cursor += letter.len_utf8();
    }

    /// Does what a key for moving, erasing or recalling does.
    pub fn edit(&mut self, key: Key) {
        let after = self.text.get(self.cursor..).unwrap_or_default();
        let left = self.before_cursor().char_indices().next_back().map_or(0, |(at, _)| at);
        let right = self.cursor + after.chars().next().map_or(0, char::len_utf8);
        let word_left = self.before_cursor().trim_end_matches(' ').rfind(' ').map_or(0, |space| space + 1);
        let word_right =
            self.text.len() - after.trim_start_matches(' ').trim_start_matches(|letter| letter != ' ').len();
        match key {
            Key::Left => self.cursor = left,
            Key::Right => self.cursor = right,
            Key::WordLeft => self.cursor = word_left,
            Key::WordRight => self.cursor = word_right,
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.text.len(),
            Key::Backspace => self.erase(left, self.cursor),
            Key::Delete | Key::EndOfFile => self.erase(self.cursor, right),
            Key::EraseWord => self.erase(word_left, self.cursor),
            Key::EraseToStart => self.erase(0, self.cursor),
            Key::EraseToEnd => self.erase(self.cursor, self.text.len()),
            Key::Earlier => self.recall(Some(self.recalled.as_ref().map_or(0, |(place, _)| place + 1))),
            Key::Later => self.recall(self.recalled.as_ref().and_then(|(place, _)| place.checked_sub(1))),
            _ => {}
        }
    }

    /// Returns the word that ends at the cursor.
    pub fn last_word(&self) -> &str {
        self.before_cursor().rsplit([' ', ';']).next().unwrap_or_default()
    }

    pub fn replace_last_word(&mut self, word: &str) {
        self.erase(self.cursor - self.last_word().len(), self.cursor);
        word.chars().for_each(|letter| self.insert(letter));
    }

    /// Takes the text, and begins a new line.
    pub fn take(&mut self, goes_into_history: bool) -> String {
        let text = std::mem::take(&mut self.text);
        (self.cursor, self.recalled) = (0, None);
        if goes_into_history && !text.trim().is_empty() && self.history.front() != Some(&text) {
            self.history.truncate(HISTORY_LINES - 1);
            self.history.push_front(text.clone());
        }
        text
    }

    fn erase(&mut self, start: usize, end: usize) {
        self.text.replace_range(start..end, "");
        self.cursor = start;
    }

    /// Shows a line of the history, or with `None` what was being typed.
    fn recall(&mut self, place: Option<usize>) {
        match place.map(|place| (place, self.history.get(place).cloned())) {
            Some((place, Some(earlier))) => {
                let shown = std::mem::replace(&mut self.text, earlier);
                self.recalled = Some((place, self.recalled.take().map_or(shown, |(_, typed)| typed)));
            }
            Some((_, None)) => return,
            None => {
                let Some((_, typed)) = self.recalled.take() else { return };
                self.text = typed;
            }
        }
        self.cursor = self.text.len();
    }
}
