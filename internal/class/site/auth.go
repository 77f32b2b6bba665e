package site

import (
	"errors"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/class/store"
)

// cookieName has the prefix that keeps a neighbouring site from setting the cookie, wherever browsers take it.
func (s *Site) cookieName() string {
	if s.URL.Scheme == "https" {
		return "__Host-playfield-class"
	}
	return "playfield-class"
}

// setSession sets a cookie that lasts until the browser closes.
func (s *Site) setSession(r *request, token string) {
	cookie := &http.Cookie{Name: s.cookieName(), Value: token, Path: "/", HttpOnly: true, Secure: s.URL.Scheme == "https", SameSite: http.SameSiteLaxMode}
	if token == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(r.w, cookie)
}

var errSignedOut = refuse(http.StatusUnauthorized, "You are not signed in, so nothing was changed. Sign in, and try again.")

// admit finds out who the user is, and returns an error unless they have the role.
func (s *Site) admit(r *request, needed role) error {
	if cookie, err := r.Cookie(s.cookieName()); err == nil && needed != anyone {
		user, err := s.Store.SessionOwner(r.Context(), cookie.Value, time.Now())
		if err == nil {
			r.user = &user
		} else if !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	switch {
	case needed == anyone:
		return nil
	case r.user == nil:
		return errSignedOut
	case needed == teacher && !r.isTeacher():
		return refuse(http.StatusForbidden, "This page is for the teacher.")
	case needed == student && r.isTeacher():
		return refuse(http.StatusForbidden, "This page is for students.")
	}
	return nil
}

func (s *Site) showSignIn(r *request) error {
	return s.render(r, "signin", page{Title: r.locale.T("Sign in")})
}

func (s *Site) signIn(r *request) error {
	if err := r.readForm(); err != nil {
		return err
	}
	// Only wrong codes count, since a whole class may share one address.
	address := s.sender(r)
	if s.limits.wrongCodes.isSpent(address) {
		return refuse(http.StatusTooManyRequests, "Too many wrong codes have come from here. Wait a minute.")
	} else if !s.limits.signIns.take(store.HashCode(r.PostFormValue("code"))) {
		return errTooFast
	}
	token, err := s.Store.SignIn(r.Context(), r.PostFormValue("code"), time.Now())
	if errors.Is(err, store.ErrNotFound) {
		s.limits.wrongCodes.take(address)
		problem := r.locale.T("That code is wrong, or no longer works.")
		return s.render(r, "signin", page{Title: r.locale.T("Sign in"), Problem: problem, Status: http.StatusForbidden})
	} else if err != nil {
		return err
	}
	s.setSession(r, token)
	return r.redirect("/")
}

// sender returns the address that a request came from. With IPv6 it is the network's, since a machine can have all of that.
func (s *Site) sender(r *request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := peer.Addr()
	if hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ","); s.Proxied && address.IsLoopback() {
		address, _ = netip.ParseAddr(strings.TrimSpace(hops[len(hops)-1])) // the others are the sender's own words
	}
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address.WithZone(""), 64).Masked().String()
	}
	return address.String()
}

func (s *Site) signOut(r *request) error {
	cookie, _ := r.Cookie(s.cookieName()) // admit has found it
	if err := s.Store.SignOut(r.Context(), cookie.Value); err != nil {
		return err
	}
	s.setSession(r, "")
	return r.redirect("/sign-in")
}
