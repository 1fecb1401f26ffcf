//! IP addresses and networks. Unlike the formats of those names, these take no leading zeros.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::{Context, Function, overloads};
use crate::cel::eval::Stop;
use crate::cel::eval::meter::traversal;
use crate::cel::eval::value::Value::{Bool, Int, Ip, String as Str};
use crate::cel::eval::value::{Value, invalid};
use crate::go::formats::network;
use crate::model::{Release, Since};

/// Keeps the bits after its prefix.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::cel) struct Cidr {
    address: IpAddr,
    length: u32,
}

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "ip" => overloads! { in call;
            [Str(text)] => Ip(address(call.read(text)?, call.target)?),
            [Value::Cidr(cidr)] => Ip(cidr.address),
        },
        "isIP" => {
            overloads!(in call; [Str(text)] => Bool(address(call.read(text)?, call.target).is_ok()))
        }
        "ip.isCanonical" => overloads!(in call; [value @ Str(text)] => {
            call.pay(traversal(2 * value.size()))?;
            Bool(address(text, call.target)?.to_string() == **text)
        }),
        "family" => overloads!([Ip(ip)] => Int(if ip.is_ipv4() { 4 } else { 6 })),
        "isUnspecified" => overloads!([Ip(ip)] => Bool(ip.is_unspecified())),
        "isLoopback" => overloads!([Ip(ip)] => Bool(ip.is_loopback())),
        "isLinkLocalUnicast" => overloads!([Ip(ip)] => Bool(is_link_local(ip))),
        "isLinkLocalMulticast" => overloads! {
            [Ip(IpAddr::V4(ip))] => Bool(ip.octets().starts_with(&[224, 0, 0])),
            [Ip(IpAddr::V6(ip))] => Bool(ip.segments()[0] & 0xff0f == 0xff02),
        },
        "isGlobalUnicast" => overloads!([Ip(ip)] => {
            let is_local = ip.is_unspecified() || ip.is_loopback() || is_link_local(ip);
            Bool(!is_local && !ip.is_multicast() && *ip != Ipv4Addr::BROADCAST)
        }),
        "cidr" => {
            overloads!(in call; [Str(text)] => Value::Cidr(Cidr::parse(call.read(text)?, call.target)?))
        }
        "isCIDR" => {
            overloads!(in call; [Str(text)] => Bool(Cidr::parse(call.read(text)?, call.target).is_ok()))
        }
        "masked" => overloads!([Value::Cidr(cidr)] => Value::Cidr(cidr.masked())),
        "prefixLength" => overloads!([Value::Cidr(cidr)] => Int(cidr.length.into())),
        "containsIP" => overloads! { in call;
            [Value::Cidr(cidr), Ip(ip)] => Bool(call.compare(*cidr, "", false)?.contains(*ip)),
            [Value::Cidr(cidr), Str(text)] => Bool(call.compare(*cidr, text, false)?.contains(address(text, call.target)?)),
        },
        "containsCIDR" => overloads! { in call;
            [Value::Cidr(cidr), Value::Cidr(other)] => Bool(call.compare(*cidr, "", true)?.covers(*other, call.target)),
            [Value::Cidr(cidr), Str(text)] => {
                Bool(call.compare(*cidr, text, true)?.covers(Cidr::parse(text, call.target)?, call.target))
            },
        },
        _ => return None,
    })
}

impl Context<'_> {
    /// Pays for reading `text`, and for comparing `cidr` with an address or a network.
    fn compare(&mut self, cidr: Cidr, text: &str, with_network: bool) -> Result<Cidr, Stop> {
        let bytes = cidr.length.div_ceil(8) as usize;
        let masking = if with_network { traversal(bytes) + 1 } else { 0 };
        self.pay(traversal(2 * bytes) + masking + traversal(text.chars().count())).map(|()| cidr)
    }
}

fn address(text: &str, target: Release) -> Result<IpAddr, Stop> {
    let address =
        network::address(text, target).filter(|address| address.to_canonical() == *address);
    address.ok_or_else(|| invalid(text, "an IP address"))
}

fn is_link_local(address: &IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

impl Cidr {
    fn parse(text: &str, target: Release) -> Result<Self, Stop> {
        let parts = text.rsplit_once('/').and_then(|(start, written)| {
            let (address, length) = (address(start, target).ok()?, written.parse::<u32>().ok()?);
            let most = if address.is_ipv4() { Ipv4Addr::BITS } else { Ipv6Addr::BITS };
            (length <= most && length.to_string() == written).then_some(Self { address, length })
        });
        parts.ok_or_else(|| invalid(text, "a network in CIDR form"))
    }

    fn masked(self) -> Self {
        let address = match self.address {
            IpAddr::V4(address) => {
                (address & Ipv4Addr::from(!u32::MAX.unbounded_shr(self.length))).into()
            }
            IpAddr::V6(address) => {
                (address & Ipv6Addr::from(!u128::MAX.unbounded_shr(self.length))).into()
            }
        };
        Self { address, ..self }
    }

    fn contains(self, address: IpAddr) -> bool {
        Self { address, ..self }.masked() == self.masked()
    }

    fn covers(self, other: Self, target: Release) -> bool {
        let starts_inside = match Since::InnerNetworks.holds_on(target) {
            true => self.contains(other.address),
            false => self.masked().address == other.address,
        };
        self.length <= other.length && starts_inside
    }
}

impl fmt::Display for Cidr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.length)
    }
}
