package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// inquiry follows one skill through one host, in the order in which the host may lose it.
type inquiry struct {
	project *Project
	asset   *index.Asset
	host    *host.Host
	// all is what the host meets when it starts. If isMet, the skill is among it, as found.
	all   []index.Installed
	found index.Installed
	isMet bool
}

func newInquiry(p *Project, asset *index.Asset, h *host.Host, all []index.Installed) inquiry {
	q := inquiry{project: p, asset: asset, host: h, all: all}
	isIt := func(each index.Installed) bool { return each.Asset.Key == asset.Key && each.Kind == Skill }
	if i := slices.IndexFunc(all, isIt); i >= 0 {
		q.found, q.isMet = all[i], true
	}
	return q
}

const offeredQuestion = "offered to the model"

func (q inquiry) answers() []Answer {
	var answers []Answer
	for _, step := range []struct {
		question string
		ask      func() Answer
	}{
		{"found", q.isFound},
		{"loads", q.loads},
		{"wins its name", q.winsName},
		{"switched on", q.isSwitchedOn},
		{offeredQuestion, q.isOffered},
		{"fits the budget", q.fits},
	} {
		answer := step.ask()
		answer.Question = step.question
		answers = append(answers, answer)
		if answer.Answer == "no" {
			break
		}
	}
	return answers
}

func yes(sentences ...string) Answer {
	return Answer{Answer: "yes", Detail: strings.Join(sentences, " ")}
}

func no(format string, args ...any) Answer {
	return Answer{Answer: "no", Detail: fmt.Sprintf(format, args...)}
}

func (q inquiry) shown(key string) string { return q.project.shownPath(key) }

func (q inquiry) isFound() Answer {
	if q.asset.Skill == nil && q.isMet {
		return yes("Its entry is in " + q.shown(q.found.Root.Path) + ".")
	}
	if q.asset.Skill == nil {
		return q.isElsewhere()
	}
	verdict := q.asset.VerdictOf(q.host)
	switch {
	case verdict.Miss != host.Found:
		return no("%s. %s", english.Sentence(verdict.Dropped()), q.adviceToCheck())
	case q.isMet && q.found.Root.Host == nil:
		const detail = "It comes with a plugin, and od-lsp does not see which plugins are installed. " +
			"Install the plugin, and install it again after each change."
		return Answer{Answer: "unknown", Detail: detail}
	case q.isMet:
		return yes("It is in " + q.shown(q.found.Root.Path) + ".")
	case !verdict.Scanned():
		return q.isElsewhere()
	}
	root := verdict.Root
	if root.Host.Skips != nil && root.Host.Skips(root, q.project.workspace.Setup(q.project.options.Dir)) {
		return no("It is in %s, and an environment variable makes %s skip that folder.", q.shown(root.Path), q.host)
	}
	return no("It is in %s, which %s does not read when it starts in this folder. Start it in %s.",
		q.shown(root.Path), q.host, q.shown(root.Project))
}

func (q inquiry) isElsewhere() Answer {
	p, folder := q.project, q.shown(path.Dir(q.asset.Key))
	if q.host.ProjectRoots[0].NeedsSign {
		return no("%s does not look in %s. Put the skill into the host's own %s/ folder.",
			q.host.Title(), folder, q.host.SkillRoot())
	}
	places := q.host.SkillRoot() + "/ for this project"
	for _, root := range host.OtherRoots(p.options.Environment.Setup(p.options.Dir, readOrNil)) {
		inHome, isInHome := pathkey.Within(p.options.Environment.Home, root.Path)
		if root.Host == q.host && root.Holds == vocab.SkillRef && isInHome {
			places += ", or into ~/" + inHome + "/ for every project"
			break
		}
	}
	return no("%s does not look in %s. Move or link the skill into %s.", q.host.Title(), folder, places)
}

func (q inquiry) adviceToCheck() string {
	return fmt.Sprintf(`Run "od-lsp check --host %s %s" for the place and the fix.`, q.host.ID, q.shown(q.asset.Key))
}

func (q inquiry) loads() Answer {
	if q.found.Reason != "" {
		return no("%s drops it, because %s. %s", q.host.Title(), q.found.Reason, q.adviceToCheck())
	}
	if notes := q.found.Reading.Notes(); len(notes) > 0 {
		return yes("But the host " + strings.Join(notes, ". It also ") + ".")
	}
	return yes()
}

func (q inquiry) winsName() Answer {
	if q.found.State != index.Shadowed {
		return yes()
	}
	winner, name := q.shown(q.found.Winner), english.Quote(q.found.Name)
	advice := fmt.Sprintf(`Remove one, or run "od-lsp rename %s NEW".`, q.shown(q.asset.Key))
	if q.host.Clash == host.Race {
		const detail = "%s is also called %s, and which of the two is used changes from run to run. %s"
		return no(detail, winner, name, advice)
	}
	return no("%s is also called %s, and is used in its place. %s", winner, name, advice)
}

func (q inquiry) isSwitchedOn() Answer {
	var ignored []string
	for _, each := range q.project.workspace.Snapshot().Catalog.IgnoredSwitches(q.asset, q.asset.VerdictOf(q.host)) {
		ignored = append(ignored, fmt.Sprintf("%s cannot use the setting for it in %s, because %s.",
			q.host.Title(), q.shown(each.File), each.Problem))
	}
	if q.found.State != index.SwitchedOff {
		return yes(ignored...)
	}
	enable := fmt.Sprintf("od-lsp enable %s --host %s", q.found.Name, q.host.ID)
	if q.found.Switch.Project == "" {
		enable += " --user"
	}
	answer := no(`It is switched off in %s. Run "%s".`, q.shown(q.found.Switch.File), enable)
	answer.Detail = strings.Join(append([]string{answer.Detail}, ignored...), " ")
	return answer
}

func (q inquiry) isOffered() Answer {
	setting := q.found.Switch
	_, isListed := q.found.Listing(q.found.Reading)
	switch {
	case setting.Effect == host.UserOnly:
		return no("A setting in %s lets only the user call it. Remove its entry there.", q.shown(setting.File))
	case !isListed:
		return no("The model is not told of it, because %s. %s", q.found.Reading.Hidden, q.found.Reading.ToShow)
	case setting.Effect == host.NameOnly:
		return yes("A setting in " + q.shown(setting.File) + " leaves out its description, though.")
	}
	return yes()
}

func (q inquiry) fits() Answer {
	if q.host.Budget == nil {
		return yes("No limit is known for this host.")
	}
	use := budgetUse(q.host, q.all)
	estimate := fmt.Sprintf("The list of %s needs about %d of %d %s.",
		english.Count(use.Skills, "skill"), use.Wanted, use.Size, use.Unit)
	if !slices.Contains(use.Cut, q.found.Name) {
		return yes(strings.TrimSpace(estimate + " " + use.Uncounted))
	}
	loss := "lists this one without its description"
	if use.LeavesOut {
		loss = "leaves this one out"
	}
	return no(`%s So %s %s. Make room with "od-lsp disable NAME --host %s", or with shorter entries.`,
		estimate, q.host, loss, q.host.ID)
}
