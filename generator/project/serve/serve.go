// Package serve previews a site while it is written. It builds into memory, rebuilds the pages
// that an edit touches, and answers only on the loopback interface.
package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"benchbook/generator/config"
	"benchbook/generator/diag"
)

// Options say which site to serve, and whom to tell about it.
type Options struct {
	Config string
	Port   int // 0 for any that is free
	// Progress, if set, is told as the pages of the first build are finished. Calls may overlap.
	Progress func(total int)
}

// A Server is a site that has been built once and has a port.
type Server struct {
	URL string
	// Problems are those of the first build, warnings included.
	Problems diag.List

	builder  *builder
	watcher  *watcher
	handler  *handler
	listener net.Listener
}

// Start builds a site, drafts included. Faults in it are no error, as they can be mended while it
// is served. The caller must call Run.
func Start(opts Options) (_ *Server, err error) {
	if _, err := os.Stat(opts.Config); err != nil {
		_, err = config.Load(opts.Config) // for its advice
		return nil, err
	}
	s := &Server{handler: &handler{}, builder: &builder{config: filepath.Base(opts.Config), pending: changes{}, last: &snapshot{}}}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	if s.builder.files, err = config.OpenFiles(filepath.Dir(opts.Config)); err != nil {
		return nil, err
	}
	if s.listener, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", opts.Port)); err != nil {
		return nil, diag.Position{}.Errorf("%v", err).
			WithHint("choose another port with --port, or any free one with --port 0")
	}
	if s.watcher, err = newWatcher(s.builder.files); err != nil {
		return nil, err
	}
	s.URL = "http://" + s.listener.Addr().String() + "/"
	s.Problems, _ = s.update(changes{".": true}, opts.Progress)
	return s, nil
}

// Run serves until ctx ends. It calls rebuilt whenever an edit has changed the site or its problems.
func (s *Server) Run(ctx context.Context, rebuilt func(problems diag.List, took time.Duration)) error {
	defer s.close()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	server := &http.Server{Handler: s.handler, ReadHeaderTimeout: time.Minute}
	defer server.Close()
	go func() { cancel(server.Serve(s.listener)) }()
	for changed := s.watcher.wait(ctx); changed != nil; changed = s.watcher.wait(ctx) {
		start := time.Now()
		if problems, differs := s.update(changed, nil); differs {
			rebuilt(problems, time.Since(start))
		}
	}
	if err, ok := errors.AsType[*net.OpError](context.Cause(ctx)); ok {
		return err
	}
	return nil
}

func (s *Server) update(changed changes, progress func(int)) (problems diag.List, differs bool) {
	if progress == nil {
		progress = func(int) {}
	}
	next := s.builder.rebuild(changed, s.watcher, progress)
	if next == nil {
		return nil, false
	}
	s.handler.show(next)
	return append(s.watcher.takeWarnings(), next.problems...), true
}

func (s *Server) close() {
	if s.watcher != nil {
		s.watcher.Close()
	}
	if s.listener != nil {
		s.listener.Close()
	}
	s.builder.files.Close()
}
