//! A Go board.

#![no_std]
