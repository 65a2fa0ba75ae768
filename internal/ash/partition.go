package ash

// A partition is a union-find structure: it divides 0..n-1 into sets.
type partition []int

func newPartition(n int) partition {
	p := make(partition, n)
	for i := range p {
		p[i] = i
	}
	return p
}

// find returns the least member of i's set.
func (p partition) find(i int) int {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

func (p partition) join(i, j int) {
	i, j = p.find(i), p.find(j)
	p[max(i, j)] = min(i, j)
}

// groupBy gathers the items that have equal keys, and keeps their order.
func groupBy[S ~[]T, T any, K comparable](items S, key func(int, T) K) []S {
	var groups []S
	places := map[K]int{}
	for i, item := range items {
		k := key(i, item)
		place, ok := places[k]
		if !ok {
			place, places[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}
