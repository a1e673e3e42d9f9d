"""The learners that hold other learners."""
