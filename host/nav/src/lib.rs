//! Distance fields, on CPU and GPU.
