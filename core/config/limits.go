package config

// MaxSkillTokens is the project's own limit on a skill's body, or zero if it has none.
func (c *Config) MaxSkillTokens() int {
	if limit := c.get("max-skill-tokens"); limit != nil {
		return int(limit.Num)
	}
	return 0
}
