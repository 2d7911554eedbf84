package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/opvet/opvet/internal/frontend/load"
)

func (b bench) scale(ctx context.Context) error {
	if !b.wants("scale") {
		return nil
	}
	var samples []sample
	var dirs []string
	for _, factor := range []int{1, 10} {
		s := &subject{dir: filepath.Join(b.work, fmt.Sprint("generated", factor)), patterns: []string{"./..."}}
		if err := generate(s.dir, filepath.Join(b.checkout, "testdata", "demo"), factor); err != nil {
			return err
		}
		if _, err := goCommand(ctx, s.dir, "list", "-deps", "./..."); err != nil {
			return err
		}
		t := b.opvet
		t.name = fmt.Sprintf("opvet on the generated operator, %dx", factor)
		result, err := b.series(ctx, t, s, false, false)
		if err != nil {
			return err
		}
		b.report.note("at %dx, %s", factor, result.cold.closing)
		samples, dirs = append(samples, result.cold), append(dirs, s.dir)
	}
	b.report.growth("ten times the operator", samples[0], samples[1], 12, 12)

	// This comes last: Linux counts a parent's size in the peak of each child that it starts.
	small, err := factBytes(ctx, dirs[0])
	if err != nil {
		return err
	}
	large, err := factBytes(ctx, dirs[1])
	if err != nil {
		return err
	}
	b.report.atMost("ten times the operator: facts", float64(large)/float64(small), 12, "x")
	b.report.note("summaries take %d bytes at 1x and %d at 10x", small, large)
	return nil
}

func factBytes(ctx context.Context, dir string) (int, error) {
	if err := os.Setenv("OPVET_CACHE", "off"); err != nil {
		return 0, err
	}
	program, err := load.Load(ctx, load.Config{Dir: dir})
	if err != nil {
		return 0, err
	}
	if len(program.Problems) > 0 {
		return 0, errors.New(strings.Join(program.Problems, "\n"))
	}
	size := 0
	for _, p := range program.Packages {
		size += p.Size
	}
	return size, nil
}

//go:embed operator
var operatorFiles embed.FS

// generate writes an operator with 5 controllers for each step of factor, a kind for each, and a
// chain of 4 helper packages for each step, which every controller calls through from end to end.
// Its dependencies are those of the module in donor.
func generate(dir, donor string, factor int) error {
	templates, err := template.ParseFS(operatorFiles, "operator/*")
	if err != nil {
		return err
	}
	write := func(path string, text []byte) {
		path = filepath.Join(dir, path)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, text, 0o644))
	}
	render := func(path, name string, data any) {
		var text strings.Builder
		err = errors.Join(err, templates.ExecuteTemplate(&text, name+".tmpl", data))
		write(path, []byte(text.String()))
	}
	controllers, depth := 5*factor, 4*factor
	render("main.go", "main", controllers)
	render("api/v1/types.go", "api", controllers)
	for i := range controllers {
		render(fmt.Sprintf("controller%d/controller.go", i), "controller", i)
	}
	for i := range depth {
		render(fmt.Sprintf("step%d/step.go", i), "step", map[string]int{"This": i, "Next": (i + 1) % depth})
	}
	goMod, modErr := os.ReadFile(filepath.Join(donor, "go.mod"))
	_, requirements, _ := strings.Cut(string(goMod), "\ngo ")
	write("go.mod", []byte("module example.com/generated\n\ngo "+requirements))
	return errors.Join(err, modErr, copyFile(filepath.Join(donor, "go.sum"), filepath.Join(dir, "go.sum")))
}
