package engine

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/workspace"
)

// plan is a change that somebody wants: a fix, a suggestion, a rename, a sync or a switch.
type plan struct {
	text.Change
	// fixes is the asset that a fix is for. If the fix renames or moves it, apply makes its references follow.
	fixes *index.Asset
	// alone leaves the references as they are: the editor will ask for them, or the user has been told.
	alone bool
	// isUnderWay says that the user is making the moves, so that they are not ours to refuse.
	isUnderWay bool
	// hostPaths are the hosts' settings files and roots that it may write too, wherever they lie.
	hostPaths []string
}

// outcome is what became of a plan.
type outcome struct {
	// Change is the whole change, with all that follows from the plan.
	text.Change
	// written lists the paths that changed on disk. After an error it may hold some.
	written []string
	err     error
}

// destination is where a change goes once it is proven.
type destination uint8

const (
	toEditor destination = iota
	toDiff
	toDisk
)

// editSession makes the edits of one request. It is not safe for concurrent use.
type editSession struct {
	to       destination
	snapshot *index.Snapshot
	checker  *diagnostics.Checker
	files    *workspace.SideFiles
	env      workspace.Environment
	// dir is the folder that the user works in, and folders are those in which files may change.
	dir     string
	folders []string
	// confined keeps even the hosts' settings and roots out of reach, unless they lie in the folders.
	confined bool
	// surroundings gives a session that knows all that may refer to an asset. It is nil if this one does.
	surroundings func(*index.Asset) (*editSession, error)
	// outdated is told of each path that is no longer as the snapshot has it.
	outdated func(keys ...string)
}

// apply is the one way in which od-lsp changes what exists. For each plan it
//
//  1. adds the edits that references, links and the hosts' switches need;
//  2. proves the result in memory;
//  3. checks that each file may change, and still holds the bytes that the plan was computed from;
//  4. writes it, unless it goes to an editor or a diff.
//
// A plan is taken whole or not at all. Nothing is written until every plan has been through the first three steps.
func (s *editSession) apply(plans ...plan) []outcome {
	outcomes := make([]outcome, len(plans))
	allowed := make([][]string, len(plans))
	for i, each := range plans {
		session, err := s.follow(&each)
		if err == nil {
			err = session.checkSources(each.Copies)
		}
		if err == nil {
			session.copyAsText(&each.Change)
			each.Edits = session.oncePerFile(each.Edits)
			each.Left = unedited(each.Left, each.Edits)
			allowed[i] = session.allowed(each)
			err = cmp.Or(session.check(each, allowed[i]), session.prove(each))
		}
		if err != nil {
			outcomes[i].err = err
			continue
		}
		outcomes[i].Change = each.Change
	}
	if s.to == toDisk {
		s.write(outcomes, allowed)
	}
	return outcomes
}

// applyOne is apply for a single plan.
func (s *editSession) applyOne(only plan) (text.Change, error) {
	result := s.apply(only)[0]
	return result.Change, result.err
}

// errSuperseded ends a plan that was computed from a file which an earlier plan has just changed.
var errSuperseded = errors.New("another fix has changed the same file")

func (s *editSession) write(outcomes []outcome, allowed [][]string) {
	changed := map[string]bool{}
	for i := range outcomes {
		result := &outcomes[i]
		keys := pathsOf(result.Change)
		if slices.ContainsFunc(keys, func(key string) bool { return changed[workspace.RealPath(key)] }) {
			result.err = errSuperseded
			s.outdated(keys...)
			continue
		}
		for _, key := range keys {
			changed[workspace.RealPath(key)] = true
		}
		var err error
		result.written, err = workspace.Write(result.Change, allowed[i])
		if failure, failed := errors.AsType[*workspace.WriteError](err); failed {
			result.err = s.refuse(failure.Key, failure.Err)
		}
		s.outdated(keys...)
	}
}

// pathsOf lists every path that a change writes, creates or takes away.
func pathsOf(change text.Change) []string {
	var keys []string
	for _, edits := range text.EditsByFile(change.Edits) {
		keys = append(keys, edits[0].File.Path)
	}
	for _, file := range slices.Concat(change.Creates, change.Deletes) {
		keys = append(keys, file.Path)
	}
	for _, move := range change.Moves {
		keys = append(keys, move.From, move.To)
	}
	for _, each := range change.Copies {
		keys = append(keys, each.To)
	}
	for _, link := range change.Links {
		keys = append(keys, link.Path, cmp.Or(link.OldPath, link.Path))
	}
	return keys
}

// refusal says why one path stands in the way of a change.
type refusal struct {
	key, shown string
	reason     error
}

func (r *refusal) Error() string {
	return fmt.Sprintf("%s would have to change, but %v", r.shown, r.reason)
}

func (s *editSession) refuse(key string, reason error) error {
	return &refusal{key, s.shown(key), reason}
}

// counterpart finds, in this session's snapshot, an asset from another. It prefers the asset's real path.
func (s *editSession) counterpart(asset *index.Asset) *index.Asset {
	return cmp.Or(s.snapshot.Asset(workspace.RealPath(asset.Key)), s.snapshot.Asset(asset.Key), asset)
}

// shown names a path for a message.
func (s *editSession) shown(key string) string { return pathkey.Shown(s.dir, key) }

// allowed lists the folders and files that a plan may write.
func (s *editSession) allowed(p plan) []string {
	allowed := slices.Clone(s.folders)
	if s.to == toEditor && p.fixes != nil {
		// The user has the asset open, so a link may lead from it to anywhere.
		for _, file := range p.fixes.Files {
			allowed = append(allowed, file.Path)
		}
	}
	if s.confined {
		return allowed
	}
	return append(allowed, p.hostPaths...)
}

// oncePerFile keeps the edits of a file that has several paths under one of them: the one that is open, or the first.
func (s *editSession) oncePerFile(edits []text.Edit) []text.Edit {
	return slices.Concat(mergeByRealFile(text.EditsByFile(edits), s.snapshot.Open)...)
}

// mergeByRealFile joins the groups of edits whose paths lead to one file. It keeps an open path, or else the first.
func mergeByRealFile(byPath [][]text.Edit, open map[string]index.Buffer) [][]text.Edit {
	var groups [][]text.Edit
	position := map[string]int{}
	for _, group := range byPath {
		key := group[0].File.Path
		real := workspace.RealPath(key)
		i, seen := position[real]
		if !seen {
			position[real] = len(groups)
			groups = append(groups, group)
			continue
		}
		if _, isOpen := open[key]; isOpen {
			groups[i], group = group, groups[i]
		}
		groups[i] = mergeEdits(groups[i], group)
	}
	return groups
}

// unedited keeps the places that no edit reaches under any path of their file, each once.
func unedited(places []text.Place, edits []text.Edit) []text.Place {
	if len(places) == 0 {
		return nil
	}
	taken := map[string][]text.Span{}
	for _, edit := range edits {
		real := workspace.RealPath(edit.File.Path)
		taken[real] = append(taken[real], edit.Span)
	}
	var kept []text.Place
	for _, place := range places {
		real := workspace.RealPath(place.File.Path)
		if !slices.ContainsFunc(taken[real], place.Span.Meets) {
			taken[real] = append(taken[real], place.Span)
			kept = append(kept, place)
		}
	}
	return kept
}

// mergeEdits adds to the edits of a file those others that were computed from the same text and touch none of them.
func mergeEdits(kept, others []text.Edit) []text.Edit {
	file := kept[0].File
	if others[0].File.Text != file.Text {
		return kept
	}
	merged := slices.Clone(kept)
	for _, other := range others {
		if slices.ContainsFunc(kept, func(edit text.Edit) bool { return edit.Span.Meets(other.Span) }) {
			continue
		}
		merged = append(merged, text.Edit{Place: file.Place(other.Span), New: other.New})
	}
	return merged
}

// prove makes the edits in memory, and reads each asset that they touch again.
func (s *editSession) prove(p plan) error {
	// The gate has held each safe fix to a stricter test, and a suggestion may well uncover an error.
	// New and moved files cannot be seen from memory, so a path to one would seem to lead nowhere.
	// Nor can another asset's new name, or a new config.
	assets := s.touched(p.Change)
	mayAddErrors := p.fixes != nil || len(p.Moves)+len(p.Creates) > 0 || len(assets) > 1
	if p.isUnderWay {
		p.Moves = nil
	}
	for _, asset := range assets {
		if err := s.checker.Try(asset, s.snapshot.Catalog, p.Change, mayAddErrors); err != nil {
			return s.refuse(asset.Key, err)
		}
	}
	return nil
}

// touched loads the assets that a change edits or moves.
func (s *editSession) touched(change text.Change) []*index.Asset {
	var assets []*index.Asset
	for _, edits := range text.EditsByFile(change.Edits) {
		assets = append(assets, s.snapshot.Readers(edits[0].File.Path)...)
	}
	for _, move := range change.Moves {
		if asset := s.snapshot.Asset(move.From); asset != nil {
			assets = append(assets, asset)
		}
	}
	slices.SortStableFunc(assets, func(a, b *index.Asset) int { return strings.Compare(a.Key, b.Key) })
	return slices.CompactFunc(assets, func(a, b *index.Asset) bool { return a.Key == b.Key })
}

func (s *editSession) check(p plan, allowed []string) error {
	if p.isUnderWay {
		p.Moves = nil
	}
	for _, edits := range text.EditsByFile(p.Edits) {
		if err := s.checkFile(edits[0].File, allowed); err != nil {
			return err
		}
	}
	var folders []string
	for _, move := range p.Moves {
		folders = append(folders, path.Dir(move.From), path.Dir(move.To))
	}
	for _, link := range p.Links {
		folders = append(folders, path.Dir(link.Path))
	}
	for _, each := range p.Copies {
		folders = append(folders, path.Dir(each.To))
	}
	for _, folder := range folders {
		if !workspace.IsWithin(folder, allowed) {
			return s.refuse(folder, errOutside)
		}
	}
	for _, file := range slices.Concat(p.Creates, p.Deletes) {
		if s.to != toEditor && !workspace.IsWithin(file.Path, allowed) {
			return s.refuse(file.Path, errOutside)
		}
	}
	return s.checkRoom(p.Change)
}

var (
	errOutside = errors.New("it lies outside the workspace")
	errNotUTF8 = errors.New("it is not UTF-8; save it as UTF-8 first")
	errChanged = errors.New("it changed meanwhile; try again")
	errExists  = errors.New("something of that name already exists")
)

func (s *editSession) checkFile(file *text.File, allowed []string) error {
	// An editor asks the user what to do about a file that is read-only.
	if s.to != toEditor {
		if err := workspace.CheckWritable(file.Path, allowed); err != nil {
			return s.refuse(file.Path, err)
		}
	} else if !workspace.IsWithin(file.Path, allowed) {
		return s.refuse(workspace.RealPath(file.Path), errOutside)
	}
	if !file.IsUTF8() {
		return s.refuse(file.Path, errNotUTF8)
	}
	if current := s.read(file.Path); current == nil || current.Text != file.Text {
		s.outdated(file.Path)
		return s.refuse(file.Path, errChanged)
	}
	return nil
}

// read gives a file as the user sees it now, or nil.
func (s *editSession) read(key string) *text.File {
	if buffer, isOpen := s.snapshot.Open[key]; isOpen {
		return buffer.File
	}
	return readOrNil(key)
}

func readOrNil(key string) *text.File {
	file, err := workspace.Read(key)
	if err != nil {
		return nil
	}
	return file
}

// checkRoom refuses a change that would put a file or a link where something is.
func (s *editSession) checkRoom(change text.Change) error {
	var needed []string
	for _, file := range change.Creates {
		needed = append(needed, file.Path)
	}
	for _, move := range change.Moves {
		// Where the disk ignores case, the target of a change of capitals is the file itself.
		onlyRecases := strings.EqualFold(move.From, move.To) && workspace.SameFile(move.From, move.To)
		if !onlyRecases {
			needed = append(needed, move.To)
		}
	}
	for _, link := range change.Links {
		if link.Path != link.OldPath {
			needed = append(needed, link.Path)
		}
	}
	if i := slices.IndexFunc(needed, workspace.Exists); i >= 0 {
		return s.refuse(needed[i], errExists)
	}
	return nil
}
