// Package gitrev copies a revision of a git repository into a folder. It leaves the repository, its index and
// its work tree alone.
package gitrev

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Revision is a commit of the repository whose work tree is at root.
type Revision struct{ root, commit string }

// Find resolves a revision's name in the repository that holds dir.
func Find(ctx context.Context, dir, name string) (*Revision, error) {
	root, err := git(ctx, dir, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	commit, err := git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err == nil {
		return &Revision{root, commit}, nil
	}
	if shallow, _ := git(ctx, dir, nil, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return nil, fmt.Errorf("%q is not in this shallow clone; run git fetch --unshallow, "+
			"or give actions/checkout fetch-depth: 0", name)
	}
	return nil, fmt.Errorf("unknown revision %q in %s; fetch it, or name a branch, a tag or a commit", name, root)
}

// Export writes the revision below scratch, an empty folder, and returns where the copy of a path is.
//
// What the build needs but the revision cannot have is taken as it is today: submodules, ignored Go files,
// and those of moduleDirs that lie outside the repository.
func (r *Revision) Export(ctx context.Context, scratch string, moduleDirs []string) (func(string) string, error) {
	// The copy keeps its whole path, so that "replace x => ../x" leads to the same neighbour.
	copied := func(path string) string {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		return filepath.Join(scratch, "tree", strings.TrimPrefix(path, filepath.VolumeName(path)))
	}
	// git archive would drop what is marked export-ignore, and git worktree would write to the repository.
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index"), "GIT_LFS_SKIP_SMUDGE=1"}
	for _, command := range [][]string{
		{"read-tree", r.commit}, {"checkout-index", "--all", "--prefix=" + copied(r.root) + "/"},
	} {
		plain := []string{"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"}
		if _, err := git(ctx, r.root, env, append(plain, command...)...); err != nil {
			return nil, err
		}
	}
	borrowed, err := r.untracked(ctx)
	if err != nil {
		return nil, err
	}
	for _, dir := range moduleDirs {
		if !within(copied(r.root), copied(dir)) && !within(copied(dir), copied(r.root)) {
			borrowed = append(borrowed, dir)
		}
	}
	for _, path := range borrowed {
		if err := link(path, copied(path), scratch); err != nil {
			return nil, err
		}
	}
	return copied, nil
}

// untracked lists the submodules, and the ignored files that the go command reads.
func (r *Revision) untracked(ctx context.Context) (paths []string, err error) {
	tree, err := git(ctx, r.root, nil, "ls-tree", "-r", "-d", "-z", r.commit)
	if err != nil {
		return nil, err
	}
	for entry := range strings.SplitSeq(tree, "\x00") {
		if _, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, "160000 ") {
			paths = append(paths, filepath.Join(r.root, name))
		}
	}
	// Today's vendor folder need not fit the revision's go.mod, so the module cache stands in for it.
	ignored, err := git(ctx, r.root, nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--",
		"*.go", "*go.work", "*go.work.sum", ":(exclude,glob)**/vendor/**", ":(exclude,glob)**/.*/**")
	for name := range strings.FieldsFuncSeq(ignored, func(r rune) bool { return r == 0 }) {
		paths = append(paths, filepath.Join(r.root, name))
	}
	return paths, err
}

func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// link makes name lead to target, unless the revision has something there. It writes nothing outside scratch,
// whatever links the revision has.
func link(target, name, scratch string) error {
	root, err := os.OpenRoot(scratch)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	name, _ = filepath.Rel(scratch, name)
	if info, err := root.Lstat(name); err == nil && info.IsDir() {
		_ = root.Remove(name) // a submodule's folder is there, and empty
	}
	if root.MkdirAll(filepath.Dir(name), 0o755) != nil {
		return nil //nolint:nilerr // the folder is a link already, or was a file then
	}
	if err := root.Symlink(target, name); !errors.Is(err, os.ErrExist) {
		return err
	}
	return nil
}

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	command.Env = append(command.Environ(), env...)
	// A hook in a linked work tree gets GIT_DIR alone, which would make git take dir for the top of the tree.
	if os.Getenv("GIT_WORK_TREE") == "" {
		command.Env = slices.DeleteFunc(command.Env, func(v string) bool { return strings.HasPrefix(v, "GIT_DIR=") })
	}
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("git: %s", strings.TrimSpace(strings.TrimPrefix(string(exit.Stderr), "fatal: ")))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}
