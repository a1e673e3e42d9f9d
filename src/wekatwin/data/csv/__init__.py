"""CSV files. `read` cuts the text into cells, and `columns` decides what they hold."""
