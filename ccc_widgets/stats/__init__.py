"""Agreement statistics: arrays in, frozen results out."""
