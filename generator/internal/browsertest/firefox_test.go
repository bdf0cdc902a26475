package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// firefox speaks Marionette, which is WebDriver's commands as JSON over a socket, each after its length.
type firefox struct {
	conn   net.Conn
	reader *bufio.Reader
	sent   int
}

type object = map[string]any

// With no names to look up, Firefox reaches none of its own services.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

func newFirefoxTab(t testing.TB, root string) *tab {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		path, err = exec.LookPath("firefox")
	}
	if err != nil {
		missing(t, "install firefox to run the browser tests in it")
	}
	profile := t.TempDir()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o666))
	cmd := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	check(t, cmd.Start())
	f := &firefox{}
	t.Cleanup(func() {
		// It is asked to quit, so that its children are gone before the profile is removed.
		if f.conn == nil || f.call("Marionette:Quit", object{}, nil) != nil {
			cmd.Process.Kill()
		}
		cmd.Wait()
	})
	for start := time.Now(); f.conn == nil; time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > 4*patience {
			t.Fatal("firefox did not start")
		}
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			f.conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
			check(t, err)
		}
	}
	f.reader = bufio.NewReader(f.conn)
	check(t, f.receive(new(object))) // its greeting
	check(t, f.call("WebDriver:NewSession", object{}, nil))
	return &tab{TB: t, engine: f, root: root}
}

func (f *firefox) receive(message any) error {
	f.conn.SetDeadline(time.Now().Add(4 * patience))
	var size int
	if _, err := fmt.Fscanf(f.reader, "%d:", &size); err != nil {
		return err
	}
	text := make([]byte, size)
	if _, err := io.ReadFull(f.reader, text); err != nil {
		return err
	}
	return json.Unmarshal(text, message)
}

// call runs a command, and stores its value unless value is nil.
func (f *firefox) call(command string, parameters object, value any) error {
	f.sent++
	request, err := json.Marshal([]any{0, f.sent, command, parameters})
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(request), request); err != nil {
		return err
	}
	var failure struct{ Error, Message string }
	result := struct{ Value any }{value}
	if err := f.receive(&[]any{nil, nil, &failure, &result}); err != nil {
		return err
	}
	if failure.Error != "" {
		return fmt.Errorf("%s: %s: %s", command, failure.Error, failure.Message)
	}
	return nil
}

func (f *firefox) navigate(address string) error {
	return f.call("WebDriver:Navigate", object{"url": address}, nil)
}

func (f *firefox) evaluate(expression string) (value string, err error) {
	err = f.call("WebDriver:ExecuteScript", object{"script": "return " + expression}, &value)
	return value, err
}

func (f *firefox) perform(device string, actions ...object) error {
	source := object{"type": device, "id": device, "actions": actions}
	return f.call("WebDriver:PerformActions", object{"actions": []object{source}}, nil)
}

func (f *firefox) clickAt(x, y float64) error {
	return f.perform("pointer", object{"type": "pointerMove", "x": int(x), "y": int(y)},
		object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func (f *firefox) press(keys string) error {
	var actions []object
	for _, key := range strings.NewReplacer(kb.Enter, "\ue007", kb.Escape, "\ue00c").Replace(keys) {
		for _, motion := range []string{"keyDown", "keyUp"} {
			actions = append(actions, object{"type": motion, "value": string(key)})
		}
	}
	return f.perform("key", actions...)
}

func (f *firefox) print() (pdf []byte, err error) {
	err = f.call("WebDriver:Print", object{}, &pdf)
	return pdf, err
}
