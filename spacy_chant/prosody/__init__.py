"""The models of beats, metre, phrasing and stress. They work on the arrays of an analysis, never on Docs."""
