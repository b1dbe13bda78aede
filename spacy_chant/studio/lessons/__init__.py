"""My lessons: a folder of .chant files, each with a record of what the notation can't hold."""
