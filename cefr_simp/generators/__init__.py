"""Everything that proposes rewrites, behind the interface in `generator`."""
