package server

import (
	"crypto/rand"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/playfield/playfield/internal/web/protocol"
)

const roomCodeLength = 12 // 60 random bits

// invite returns the code of a new room, and its links.
func (s *Server) invite() (code string, invitation protocol.Invitation) {
	code = strings.ToLower(rand.Text()[:roomCodeLength])
	query := "?room=" + code
	invitation = protocol.Invitation{Link: s.URL() + query}
	invitation.QR, _ = qrcode.Encode(invitation.Link, qrcode.Low, -1) // a link is far shorter than the limit
	for _, adapter := range s.adapters[min(1, len(s.adapters)):] {
		invitation.Others = append(invitation.Others, s.url(adapter.IP.String())+query)
	}
	return code, invitation
}
