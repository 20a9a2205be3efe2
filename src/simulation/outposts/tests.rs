//! A quick sample of the rows.
