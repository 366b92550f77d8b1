"""One small reader for each list builder's export. All give the same `ArmyList`."""
