package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestASecondSessionDoesNotDisplaceTheFirst(t *testing.T) {
	var src sources
	command := &cobra.Command{}
	src.addFlags(command)
	if err := command.ParseFlags([]string{"--session", "mine.json", "--session", "mine.json"}); err != nil || src.session != "mine.json" {
		t.Fatalf("got %q, %v", src.session, err)
	}
	if err := command.ParseFlags([]string{"--session", "answer.json"}); err == nil || !strings.Contains(err.Error(), "has mine.json already") {
		t.Errorf("got %v", err)
	}
}
