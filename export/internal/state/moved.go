package state

import "example.com/settle/model"

// objects has a state's addresses by the type and id of what they hold.
type objects map[[2]string][]string

func (o objects) add(resourceType, id, address string) {
	o[[2]string{resourceType, id}] = append(o[[2]string{resourceType, id}], address)
}

// addressOf returns where the state holds a resource. One that the run moves is still at its old
// address, and its new one may hold another resource.
func (o objects) addressOf(resource *model.Resource, address string) string {
	if resource.State == nil || resource.State.ID == "" {
		return address
	}
	if holders := o[[2]string{resource.Type, resource.State.ID}]; len(holders) == 1 {
		return holders[0]
	}
	return address
}
