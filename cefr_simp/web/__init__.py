"""The page for teachers, and the JSON API behind it."""
