//! What can be wrong with a term that has parsed. Each message is shown under the filter box.

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BindError {
    #[error("Write a date as 2021-05-01, 2021-05, 2021 or 2021-05-01T14:30.")]
    Date,
    #[error("Write a date as 2021-05-01, 2021-05 or 2021-05-01T14:30, or an age as 7d or 12h.")]
    DateOrAge,
    #[error("In this expression: {0}.")]
    Expression(String),
    #[error("This expression is too large. Try smaller counts in {{…}}.")]
    ExpressionTooLarge,
    #[error("In this glob: {0}. To search for the text itself, put it in quotes.")]
    Glob(globset::ErrorKind),
    #[error(
        "From here on the query costs too much. Use fewer or smaller expressions, globs and ranges."
    )]
    TooCostly,
}
