"""The pages that take turns on a learner's desk."""
