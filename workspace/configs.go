package workspace

import (
	"path"
	"strings"

	"od-lsp/core/config"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// configFor is the nearest config at or above a folder. While that file has a mistake, it is its last good version.
func (s *scan) configFor(folder string) *config.Config {
	for ancestor := range pathkey.Ancestors(folder) {
		if s.disk.has(ancestor, vocab.ConfigFile) || s.hasBuffer(ancestor, vocab.ConfigFile) {
			return s.goodConfig(pathkey.Child(ancestor, vocab.ConfigFile))
		}
		if s.disk.has(ancestor, gitFolder) {
			break
		}
	}
	return nil
}

func (s *scan) goodConfig(key string) *config.Config {
	if parsed := s.readConfig(key); parsed != nil && parsed.Valid() {
		return parsed
	}
	if good, found := s.goodConfigs.Load(key); found {
		return good.(*config.Config)
	}
	return nil
}

// readConfig parses a config file once in each scan, and makes it an asset so that its mistakes are reported.
func (s *scan) readConfig(key string) *config.Config {
	s.mu.Lock()
	defer s.mu.Unlock()
	parsed, done := s.configs[key]
	if done {
		return parsed
	}
	var oldFile *text.File
	if old := s.previous.Summary(key); old != nil && old.OwnConfig != nil {
		parsed, oldFile = old.OwnConfig, old.OwnConfig.File
	}
	s.disk.follow(key) // so that a change is noticed wherever the file lies, also behind a link
	file, err := readSource(key, s.open, oldFile, s.changed.covers(key))
	if err != nil {
		parsed = nil
	} else if file != oldFile {
		parsed = config.Parse(file, s.rules)
	}
	s.configs[key] = parsed
	// A file that is saved in place is empty for a moment, which is no version to go back to.
	if parsed != nil && parsed.Valid() && parsed.File.Text != "" {
		s.goodConfigs.Store(key, parsed)
	}
	return parsed
}

func (s *scan) missingRoots(settings *config.Config) []string {
	var missing []string
	for _, root := range settings.AllRoots() {
		if strings.HasPrefix(root.Str, "~") {
			continue // one in a home folder is that of some users only
		}
		if !s.follow(s.env.expand(root.Str, path.Dir(settings.File.Path))) {
			missing = append(missing, root.Str)
		}
	}
	return missing
}

func (s *scan) hasBuffer(folder, name string) bool {
	return s.unsaved[folder] != nil && s.open[pathkey.Child(folder, name)].File != nil
}
