"""What users keep: model files and pickles."""
