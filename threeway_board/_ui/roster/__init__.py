"""The roster: three army columns, for an evening with no positions."""
