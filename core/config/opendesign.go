package config

// OwnAccentLimit is the accent-limit that the user set, if there is one.
func (c *Config) OwnAccentLimit() (limit int, isSet bool) {
	setting := c.get("accent-limit")
	if setting == nil {
		return 0, false
	}
	return int(setting.Num), true
}

// Submits reports whether the assets are to be checked as contributions to Open Design.
func (c *Config) Submits() bool { return c.get("submit").IsTrue() }
