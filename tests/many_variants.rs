//! Enums with so many variants that none may list the fields of all others.

#![allow(dead_code, reason = "the types are only described")]

use crd_schema::CustomResourceSchema;
use serde_json::{Value, json};

macro_rules! sinks {
    ($($name:ident: $($field:ident)+;)+) => {
        $(#[derive(CustomResourceSchema)] pub struct $name { $($field: Option<String>),+ })+
        #[derive(CustomResourceSchema)]
        #[serde(tag = "type")]
        pub enum Internal { $($name($name),)+ Needy(Needy) }
        #[derive(CustomResourceSchema)]
        #[serde(tag = "type", content = "config")]
        pub enum Adjacent { $($name($name),)+ Needy(Needy), Count(u8) }
        #[derive(CustomResourceSchema)]
        #[serde(untagged)]
        pub enum Untagged { $($name($name),)+ Needy(Needy), Text(String) }
    };
}

sinks! {
    A: a1 a2 a3 a4 a5 a6 a7 a8;
    B: b1 b2 b3 b4 b5 b6 b7 b8;
    C: c1 c2 c3 c4 c5 c6 c7 c8;
    D: d1 d2 d3 d4 d5 d6 d7 d8;
    E: e1 e2 e3 e4 e5 e6 e7 e8;
    F: f1 f2 f3 f4 f5 f6 f7 f8;
    G: g1 g2 g3 g4 g5 g6 g7 g8;
    H: h1 h2 h3 h4 h5 h6 h7 h8;
    I: i1 i2 i3 i4 i5 i6 i7 i8;
    J: j1 j2 j3 j4 j5 j6 j7 j8;
    K: k1 k2 k3 k4 k5 k6 k7 k8;
    L: l1 l2 l3 l4 l5 l6 l7 l8;
    M: m1 m2 m3 m4 m5 m6 m7 m8;
    N: n1 n2 n3 n4 n5 n6 n7 n8;
    O: o1 o2 o3 o4 o5 o6 o7 o8;
    P: p1 p2 p3 p4 p5 p6 p7 p8;
    Q: q1 q2 q3 q4 q5 q6 q7 q8;
    R: r1 r2 r3 r4 r5 r6 r7 r8;
    S: s1 s2 s3 s4 s5 s6 s7 s8;
    T: t1 t2 t3 t4 t5 t6 t7 t8;
}

#[derive(CustomResourceSchema)]
pub struct Needy {
    must: u8,
    may: Option<u8>,
    a1: Option<String>,
}

#[derive(CustomResourceSchema)]
#[crd(group = "growth.example.com", version = "v1")]
pub struct SinkSpec {
    adjacent: Option<Adjacent>,
    untagged: Option<Untagged>,
}

/// Specs, and whether each is valid.
pub fn cases() -> Vec<(Value, bool)> {
    let contents = [
        ("B", json!({}), true),
        ("B", json!({"b1": "x", "b8": null}), true),
        ("A", json!({"a1": "x"}), true),
        ("Needy", json!({"must": 1, "a1": "x"}), true),
        ("B", json!({"b1": "x", "c1": "x"}), false),
        ("B", json!({"b1": "x", "c1": null}), false),
        ("B", json!({"b1": "x", "a1": "x"}), false),
        ("Needy", json!({"may": 1}), false),
        ("B", json!(true), false),
    ];
    let both = contents.into_iter().flat_map(|(name, content, is_valid)| {
        let specs =
            [json!({"adjacent": {"type": name, "config": content}}), json!({"untagged": content})];
        specs.map(|spec| (spec, is_valid))
    });
    let others = [json!({"adjacent": {"type": "Count", "config": 1}}), json!({"untagged": "x"})];
    both.chain(others.map(|spec| (spec, true))).collect()
}
