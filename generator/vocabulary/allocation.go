package vocabulary

// Allocations are the words for memory that was asked for, as against memory in use.
const Allocations List = " alloc allocs allocated allocation allocations "
