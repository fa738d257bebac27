package engine

// Subscription tells one reader that there is a newer snapshot. Changes that come while it is busy become one.
type Subscription struct {
	live    *Live
	changed chan struct{}
}

// Subscribe starts a subscription, which its reader must close.
func (l *Live) Subscribe() *Subscription {
	s := &Subscription{live: l, changed: make(chan struct{}, 1)}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.subscriptions[s] = true
	return s
}

// Changed delivers a value when Live.Snapshot is worth reading again.
func (s *Subscription) Changed() <-chan struct{} { return s.changed }

// Behind reports whether a change is waiting.
func (s *Subscription) Behind() bool { return len(s.changed) > 0 }

// Wake has the reader look again. It never blocks.
func (s *Subscription) Wake() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// Close ends the subscription.
func (s *Subscription) Close() {
	s.live.mu.Lock()
	defer s.live.mu.Unlock()
	delete(s.live.subscriptions, s)
}

func (l *Live) announce() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for s := range l.subscriptions {
		s.Wake()
	}
}
