//! What the author of a bot relies on: the choices, the schema, the status and the example.

mod choices;
mod example;
mod schema;
