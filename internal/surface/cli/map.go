package cli

import (
	"context"
	"fmt"

	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/mapview"
	"github.com/opvet/opvet/internal/surface/report"
)

func (s *session) drawMap(ctx context.Context) (int, error) {
	settings, _, err := s.settings()
	if err != nil {
		return ExitFailure, err
	}
	result, err := s.analyse(ctx, driver.Request{Map: true, Settings: settings.Checks})
	if err != nil {
		return ExitFailure, err
	}
	picture := mapview.New(result.Units, s.locator(result))
	switch s.format {
	case "json":
		err = report.WriteJSON(s.Stdout, picture)
	case "mermaid":
		err = picture.Mermaid(s.Stdout)
	default:
		err = picture.Text(s.Stdout, s.style())
	}
	if err != nil {
		return ExitFailure, fmt.Errorf("writing the map: %w", err)
	}
	s.sayGaps(result)
	s.sayClosing(result, fmt.Sprintf("%d of %s linked to their watches", picture.Linked, count(picture.Reconcilers, "reconciler")))
	if len(result.Problems) > 0 {
		return ExitFailure, nil
	}
	return ExitClean, nil
}
