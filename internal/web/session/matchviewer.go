package session

import (
	"context"

	"github.com/playfield/playfield/internal/web/protocol"
)

// matchViewer is the screen of Config.OpenMatch: a viewer that holds its source only while
// a page is watching.
type matchViewer struct {
	env     *Env
	cancel  context.CancelFunc // set while the source is being opened
	err     error              // why it could not be
	viewer  *viewer            // set while it is open
	release func()
	// position is where to go on from, if the page comes back after the source was released.
	position int
}

// open opens the source in the background, unless that has been done.
func (m *matchViewer) open() {
	if m.viewer != nil || m.cancel != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	m.cancel, m.err = cancel, nil
	openMatch := m.env.Config.OpenMatch
	go func() {
		defer cancel()
		source, release, err := openMatch(ctx)
		m.env.session.do(func() error {
			if ctx.Err() != nil {
				if err == nil {
					release()
				}
				return nil
			}
			m.cancel, m.err = nil, err
			if err != nil {
				return nil
			}
			m.viewer, m.release = newViewer(m.env, source), release
			if err := m.viewer.start(); err != nil {
				return err
			}
			m.viewer.setPaused(m.position > 0)
			return m.viewer.jump(m.position)
		})
	}()
}

func (m *matchViewer) Handle(event Event) error {
	switch event.(type) {
	case protocol.Hello:
		m.open()
	case Disconnected:
		m.stopOpening()
	case Abandoned:
		m.Close()
	}
	if m.viewer == nil {
		return nil
	}
	return m.viewer.Handle(event)
}

func (m *matchViewer) Update() {
	if m.viewer != nil {
		m.viewer.Update()
		return
	}
	reason := protocol.Text{ID: protocol.OpeningMatch}
	if m.err != nil {
		reason = errorText(m.err)
	}
	m.env.Conn.Show(protocol.State{Screen: protocol.ViewerScreen, Paused: true, Rate: 1, Speed: 1, Waiting: &reason}, nil, nil)
}

func (m *matchViewer) stopOpening() {
	if m.cancel != nil {
		m.cancel()
		m.cancel = nil
	}
}

func (m *matchViewer) Close() {
	m.stopOpening()
	if m.viewer != nil {
		m.position = m.viewer.position
		m.viewer.Close()
		m.release()
		m.viewer, m.release = nil, nil
	}
}
