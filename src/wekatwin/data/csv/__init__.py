"""CSV files: a grid of cells, then typed columns; and writing."""
