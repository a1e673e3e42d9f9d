"""The noise study: a resumable grid of cross-validations, and its report."""
