"""WEKA's `functions`: SMO, the neural network, and logistic and linear regression."""
