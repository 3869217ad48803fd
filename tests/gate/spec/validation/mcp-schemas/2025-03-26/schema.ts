// A stand-in.
//
//
//
//
//
// SSE is deprecated.
