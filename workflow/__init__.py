"""The steps of project.yml: they rebuild and score the shipped models, and run only in a clone."""
