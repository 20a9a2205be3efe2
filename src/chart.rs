//! Draws [`Panel`]s of [`Bar`]s as an SVG chart.
//!
//! The benchmark includes this file, so it uses nothing else of the crate.

const WIDTH: usize = 860;
const LABEL_WIDTH: usize = 300;
const BAR_WIDTH: f64 = 440.0;
const ROW_HEIGHT: usize = 22;

/// A titled group of bars that share one scale.
pub struct Panel {
    pub title: String,
    pub bars: Vec<Bar>,
}

/// One horizontal bar, with a label before it and a caption after it.
pub struct Bar {
    pub label: String,
    pub value: f64,
    pub caption: String,
    pub highlighted: bool,
}

pub fn svg(panels: &[Panel]) -> String {
    let (mut shapes, mut y) = (Vec::new(), 0);
    for Panel { title, bars } in panels {
        y += ROW_HEIGHT * 3 / 2;
        shapes.push(format!(r#"<text x="16" y="{y}" font-weight="bold">{}</text>"#, escape(title)));
        let longest = bars.iter().map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max);
        for Bar { label, value, caption, highlighted } in bars {
            y += ROW_HEIGHT;
            let (length, top) = ((value.max(0.0) / longest * BAR_WIDTH) as usize, y - 13);
            let colour = if *highlighted { "#2e7d32" } else { "#9aa5ad" };
            shapes.push(format!(
                r#"<text x="{}" y="{y}" text-anchor="end">{}</text><rect x="{LABEL_WIDTH}" y="{top}" width="{length}" height="16" fill="{colour}"/><text x="{}" y="{y}">{}</text>"#,
                LABEL_WIDTH - 8,
                escape(label),
                LABEL_WIDTH + length + 6,
                escape(caption)
            ));
        }
    }
    let height = y + ROW_HEIGHT;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}\n</svg>\n",
        shapes.join("\n")
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
