"""Our run against WEKA's: the stages that are compared, and the verdict."""
