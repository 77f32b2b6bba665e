package server

import (
	"github.com/skip2/go-qrcode"

	"github.com/playfield/playfield/internal/web/protocol"
)

// invitation returns the links to the room with a code.
func (s *Server) invitation(code string) protocol.Invitation {
	query := "?room=" + code
	invitation := protocol.Invitation{Link: s.URL() + query}
	invitation.QR, _ = qrcode.Encode(invitation.Link, qrcode.Low, -1) // a link is far shorter than the limit
	for _, adapter := range s.adapters[min(1, len(s.adapters)):] {
		invitation.Others = append(invitation.Others, s.url(adapter.IP.String())+query)
	}
	return invitation
}
