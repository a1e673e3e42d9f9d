"""WEKA's filters. `base` says what one is; a file is named after the filter that it holds."""
