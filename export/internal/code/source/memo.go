package source

import "sync"

// Memo computes each key's value once, however many goroutines ask. The zero Memo is ready.
type Memo[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]func() (V, error)
}

// Get returns what compute returned when key was first asked for.
func (m *Memo[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	m.mutex.Lock()
	get, ok := m.values[key]
	if !ok {
		if m.values == nil {
			m.values = map[K]func() (V, error){}
		}
		get = sync.OnceValues(compute)
		m.values[key] = get
	}
	m.mutex.Unlock()
	return get()
}

// Has reports whether key has been asked for.
func (m *Memo[K, V]) Has(key K) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.values[key] != nil
}
