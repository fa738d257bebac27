package workspace

import (
	"path"
	"strings"
	"sync"

	"od-lsp/core/config"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// configCache parses each version of a config file once.
type configCache struct {
	// rules are those that a config may name.
	rules []vocab.Value

	mu sync.Mutex
	// latest and lastGood hold, by key, the newest version and the newest one without a mistake.
	latest, lastGood map[string]*config.Config
}

func newConfigCache(rules []vocab.Value) *configCache {
	return &configCache{rules: rules, latest: map[string]*config.Config{}, lastGood: map[string]*config.Config{}}
}

// parse takes nil for a file that cannot be read. Good is the version that holds: while the file has a mistake, it is
// the last one that had none.
func (c *configCache) parse(key string, file *text.File, isOpen bool) (parsed, good *config.Config) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if file == nil {
		return nil, c.lastGood[key]
	}
	parsed = c.latest[key]
	isKnown := parsed != nil && (parsed.File == file || !isOpen && parsed.File.Text == file.Text)
	if !isKnown {
		parsed = config.Parse(file, c.rules)
		c.latest[key] = parsed
	}
	if !parsed.Valid() {
		return parsed, c.lastGood[key]
	}
	// A file that is saved in place is empty for a moment, which is no version to go back to.
	if file.Text != "" {
		c.lastGood[key] = parsed
	}
	return parsed, parsed
}

// configFor is the config that holds in a folder: the nearest at or above it.
func (f *finder) configFor(folder string) *config.Config {
	for ancestor := range pathkey.Ancestors(folder) {
		if f.disk.Has(ancestor, vocab.ConfigFile) {
			_, good := f.readConfig(pathkey.Child(ancestor, vocab.ConfigFile))
			return good
		}
		if f.disk.Has(ancestor, gitFolder) {
			break
		}
	}
	return nil
}

// readConfig also notes the file, which becomes an asset so that its mistakes are reported.
func (f *finder) readConfig(key string) (parsed, good *config.Config) {
	f.configsRead.Store(key, true)
	f.disk.ReadSaved(key)       // so that every poll looks at it
	file, _ := f.disk.Read(key) // the file's own asset says why it cannot be read
	return f.configs.parse(key, file, f.disk.IsOpen(key))
}

func (f *finder) missingRoots(settings *config.Config) []string {
	var missing []string
	for _, root := range settings.AllRoots() {
		if strings.HasPrefix(root.Str, "~") {
			continue // one in a home folder is that of some users only
		}
		if !f.disk.Stat(f.env.expand(root.Str, path.Dir(settings.File.Path))).IsFolder {
			missing = append(missing, root.Str)
		}
	}
	return missing
}
