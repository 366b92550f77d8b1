"""Forms and questions. None blocks: each calls back when it is answered."""
