"""Files beside the journal: writing them durably, reading typed ones, and the photographs."""
