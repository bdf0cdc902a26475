package output

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const childPages = 20

// children are what the test binary can do as a process of its own.
var children = map[string]func(dir, version string) error{
	"build": func(dir, version string) error { return build(dir, site(version, childPages)) },
	"build until killed": func(dir, _ string) error {
		fmt.Println("started")
		for i := 0; ; i++ {
			if err := build(dir, site([]string{"a", "b"}[i%2], childPages)); err != nil {
				return err
			}
		}
	},
	"build with no room": func(dir, version string) error {
		limitFileSize()
		return build(dir, site(version, childPages))
	},
	"write with no room": func(name, text string) error {
		limitFileSize()
		return WriteFile(name, []byte(strings.Repeat(text, 1000)), Mark, nil)
	},
	"create with no room": func(name, text string) error {
		limitFileSize()
		return CreateFile(name, []byte(strings.Repeat(text, 1000)))
	},
	"write": func(name, text string) error { return WriteFile(name, []byte(text), Mark, nil) },
}

func limitFileSize() { syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 500, Max: 500}) }

func TestMain(m *testing.M) {
	action := children[os.Getenv("OUTPUT_TEST_CHILD")]
	if action == nil {
		os.Exit(m.Run())
	}
	if err := action(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func child(t *testing.T, action, path, text string) *exec.Cmd {
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, path, text)
	cmd.Env = append(os.Environ(), "OUTPUT_TEST_CHILD="+action, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// wantWholeSite checks that dir holds the foreign files and all of one version.
func wantWholeSite(t *testing.T, dir string) {
	t.Helper()
	wantTree(t, dir, site(load(t, dir)["index.html"], childPages).with(foreignFiles))
}

func wantOnly(t *testing.T, dir, name string) {
	t.Helper()
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || entries[0].Name() != name {
		t.Fatalf("got %v, want only %s", entries, name)
	}
}

func TestKilledBuildLeavesAWholeSite(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "public")
	foreignFiles.save(t, dir)
	must(t, build(dir, site("old", childPages)))
	start := time.Now()
	must(t, build(dir, site("old", childPages)))
	cycle := min(time.Since(start), 100*time.Millisecond)

	const kills = 30
	for i := range kills {
		cmd := child(t, "build until killed", dir, "")
		stdout, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		bufio.NewReader(stdout).ReadString('\n')
		time.Sleep(2 * cycle * time.Duration(i) / kills)
		must(t, cmd.Process.Kill())
		if cmd.Wait(); cmd.ProcessState.Exited() {
			t.Fatal("the build after a killed one failed")
		}
		if work, _ := filepath.Glob(filepath.Join(dir, workPrefix+"*")); len(work) > 0 {
			continue // killed before its empty work folder moved out
		}
		wantWholeSite(t, dir)
	}
	must(t, build(dir, site("new", childPages)))
	wantWholeSite(t, dir)
	wantOnly(t, root, "public")
}

func TestBuildsAtOnce(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "public")
	race := func() {
		var builds []*exec.Cmd
		for _, version := range strings.Split("abcdef", "") {
			cmd := child(t, "build", dir, version)
			cmd.Stderr = os.Stderr
			must(t, cmd.Start())
			builds = append(builds, cmd)
		}
		for _, cmd := range builds {
			must(t, cmd.Wait())
		}
		wantOnly(t, root, "public")
	}
	race()
	wantTree(t, dir, site(load(t, dir)["index.html"], childPages))
	foreignFiles.save(t, dir)
	race()
	wantWholeSite(t, dir)
}

func TestNoRoomChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, build("public", site("old", 2)))
	must(t, WriteFile("report.html", []byte(Mark), Mark, nil))
	before := load(t, ".")
	for _, args := range [][3]string{
		{"build with no room", "public", "a page fails"},
		{"build with no room", "public", "list"}, // only the manifest is too large
		{"build with no room", "a/fresh", "a page fails"},
		{"write with no room", "report.html", "x"},
		{"create with no room", "runs/1", "x"},
	} {
		out, _ := child(t, args[0], args[1], args[2]).CombinedOutput()
		wantError(t, fmt.Errorf("%s", out), "cannot write: file too large")
		wantTree(t, ".", before)
	}
}

func mountSmallDisk(t *testing.T, dir string, inodes int) string {
	must(t, os.MkdirAll(dir, 0o777))
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, fmt.Sprintf("size=1m,nr_inodes=%d", inodes)); err != nil {
		t.Skipf("cannot mount: %v", err)
	}
	t.Cleanup(func() { must(t, syscall.Unmount(dir, 0)) })
	return dir
}

// Hard links use up the inodes of a tmpfs too, so every step gets its turn to fail.
func TestDiskFillsAtEveryStep(t *testing.T) {
	for _, name := range []string{"public", "."} {
		failed, succeeded := false, false
		for inodes := 25; inodes < 60; inodes++ {
			dir := filepath.Join(mountSmallDisk(t, t.TempDir(), inodes), name)
			must(t, build(dir, site("old", 1)))
			foreignFiles.save(t, dir)
			want := site("new", 3)
			if err := build(dir, want); err != nil {
				wantError(t, err, "no space left")
				want, failed = site("old", 1), true
			} else {
				succeeded = true
			}
			wantTree(t, dir, want.with(foreignFiles))
		}
		if !failed || !succeeded {
			t.Errorf("%s: some builds failed: %t, some succeeded: %t; want both", name, failed, succeeded)
		}
	}
}

func TestMountInsideTheOutput(t *testing.T) {
	dir := t.TempDir()
	mountSmallDisk(t, filepath.Join(dir, "disk"), 10)
	foreign := foreignFiles.with(tree{"disk/file": "mine"})
	foreign.save(t, dir)
	must(t, build(dir, site("old", 2)))
	must(t, build(dir, site("new", 1)))
	wantTree(t, dir, site("new", 1).with(foreign))
}

func TestStandardOutput(t *testing.T) {
	out, err := child(t, "write", "/dev/stdout", "piped").Output()
	if err != nil || string(out) != "piped" {
		t.Errorf("got %q, %v", out, err)
	}
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	must(t, err)
	defer log.Close()
	fmt.Fprint(log, "before ")
	cmd := child(t, "write", "/dev/stdout", "appended")
	cmd.Stdout = log
	must(t, cmd.Run())
	wantTree(t, ".", tree{"log": "before appended"})
}

func TestPermissionsAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("report.html", []byte(Mark), 0o600))
	must(t, WriteFile("report.html", nil, Mark, nil))
	must(t, os.Mkdir("public", 0o700))
	must(t, build("public", site("a", 1)))
	for name, want := range map[string]os.FileMode{"report.html": 0o600, "public": 0o700} {
		if info, err := os.Stat(name); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: got %v, %v; want mode %v", name, info, err, want)
		}
	}
}
