//! Every way in which a rule can make a value of each type.
//!
//! A form is written `result <- text`. In the text, a type between backquotes stands for any
//! expression of that type, and `type with x=int` for one in which `x` is a variable. `T` and `U`
//! are any types, `N` any type with an order, and `P` and `Q` fresh variable names.

/// The forms, under the first release that has them.
pub const FORMS: &[(u16, &str)] = &[
    (30, CORE),
    (30, CORE),
    (30, LOOPS),
    (30, LOOPS),
    (30, LOOPS),
    (30, LIBRARIES),
    (31, ADDRESSES),
    (32, FORMATS),
    (33, TWO_VARIABLES),
    (34, VERSIONS),
    (35, MORE_LISTS),
];

const CORE: &str = r#"
bool <- `T` == `T`
bool <- `T` != `T`
bool <- `string` == `string`
bool <- `N` < `N`
bool <- `N` >= `N`
bool <- `int` <= `double`
bool <- `uint` > `int`
bool <- `bool` && `bool`
bool <- `bool` && `bool` && `bool`
bool <- `bool` || `bool`
bool <- !`bool`
bool <- `T` in `list:T`
bool <- `string` in `map:T`
bool <- `string`.contains(`string`)
bool <- `string`.startsWith(`string`)
bool <- `string`.endsWith(`string`)
bool <- `string`.matches(`regex`)
bool <- `string`.matches(`string`)
bool <- matches(`string`, `regex`)
bool <- has(`map:T`.key)
bool <- bool(`string`)
bool <- type(`T`) == `type`
bool <- `T` == null
bool <- `list:T`.size() > 0
bool <- `list:T` == []
T <- `bool` ? `T` : `T`
T <- `list:T`[`int`]
T <- `map:T`[`string`]
T <- `map:T`.key
T <- `dyn`
dyn <- dyn(`T`)
dyn <- `dyn`.field
dyn <- `dyn`[`T`]
dyn <- `dyn` + `dyn`
int <- `int` + `int`
int <- `int` - `int` * `int`
int <- `int` / `int` % `int`
int <- -`int`
int <- size(`list:T`)
int <- `map:T`.size()
int <- `string`.size()
int <- size(`bytes`)
int <- int(`N`)
int <- `timestamp`.getFullYear()
int <- `timestamp`.getDayOfWeek(`string`)
int <- `timestamp`.getMonth() + `timestamp`.getDate()
int <- `timestamp`.getDayOfYear() - `timestamp`.getDayOfMonth()
int <- `duration`.getHours() + `timestamp`.getMinutes()
int <- `duration`.getSeconds() + `duration`.getMilliseconds()
uint <- uint(`N`)
uint <- `uint` + `uint`
double <- double(`N`)
double <- `double` * `double`
double <- -`double`
string <- `string` + `string`
string <- string(`N`)
string <- string(`bytes`)
bytes <- bytes(`string`)
bytes <- `bytes` + `bytes`
duration <- duration(`string`)
duration <- `timestamp` - `timestamp`
duration <- `duration` + `duration`
timestamp <- timestamp(`string`)
timestamp <- timestamp(`int`)
timestamp <- `timestamp` + `duration`
timestamp <- `timestamp` - `duration`
list:T <- [`T`]
list:T <- [`T`, `T`,]
list:T <- `list:T` + `list:T`
map:T <- {`string`: `T`}
map:T <- {'a': `T`, 'bc': `T`}
"#;

const LOOPS: &str = r#"
bool <- `list:T`.all(P, `bool with P=T`)
bool <- `list:T`.exists(P, `bool with P=T`)
bool <- `list:T`.exists_one(P, `bool with P=T`)
bool <- `map:T`.all(P, `bool with P=string`)
list:T <- `list:T`.filter(P, `bool with P=T`)
list:T <- `list:U`.map(P, `T with P=U`)
list:T <- `list:U`.map(P, `bool with P=U`, `T with P=U`)
list:T <- `map:U`.map(P, `T with P=string`)
"#;

const LIBRARIES: &str = r#"
string <- `string`.charAt(`int`)
string <- `string`.lowerAscii()
string <- `string`.upperAscii().trim()
string <- `string`.substring(`int`)
string <- `string`.substring(`int`, `int`)
string <- `string`.replace(`string`, `string`)
string <- `string`.replace(`string`, `string`, `int`)
string <- `string`.find(`regex`)
string <- `list:string`.join()
string <- `list:string`.join(`string`)
string <- strings.quote(`string`)
string <- 'a %s and %d%%'.format([`T`, `int`])
string <- `template`.format([`T`])
string <- `string`.format(`list:T`)
list:string <- `string`.split(`string`)
list:string <- `string`.split(`string`, `int`)
list:string <- `string`.findAll(`regex`)
list:string <- `string`.findAll(`regex`, `int`)
int <- `string`.indexOf(`string`)
int <- `string`.lastIndexOf(`string`, `int`)
int <- `list:T`.indexOf(`T`)
int <- `list:T`.lastIndexOf(`T`)
bool <- `list:N`.isSorted()
T <- `list:T`.min()
T <- `list:T`.max()
int <- `list:int`.sum()
duration <- `list:duration`.sum()
bool <- sets.contains(`list:T`, `list:T`)
bool <- sets.intersects(`list:T`, `list:T`)
bool <- sets.equivalent(`list:T`, `list:T`)
bool <- `optional:T`.hasValue()
bool <- `optional:T` == `optional:T`
T <- `optional:T`.value()
T <- `optional:T`.orValue(`T`)
optional:T <- optional.of(`T`)
optional:T <- optional.ofNonZeroValue(`T`)
optional:T <- `optional:T`.or(`optional:T`)
optional:T <- `list:T`[?`int`]
optional:T <- `map:T`[?`string`]
optional:T <- `map:T`.?key
optional:T <- `optional:list:T`[`int`]
optional:T <- `optional:map:T`[?`string`]
optional:T <- `optional:U`.optMap(P, `T with P=U`)
optional:T <- `optional:U`.optFlatMap(P, `optional:T with P=U`)
list:T <- [?`optional:T`, `T`]
map:T <- {?`string`: `optional:T`}
bool <- isURL(`string`)
bool <- `url` == `url`
url <- url(`string`)
string <- `url`.getScheme() + `url`.getHost()
string <- `url`.getHostname()
string <- `url`.getPort() + `url`.getEscapedPath()
map:list:string <- `url`.getQuery()
bool <- isQuantity(`string`)
bool <- `quantity`.isInteger()
bool <- `quantity`.isLessThan(`quantity`)
bool <- `quantity`.isGreaterThan(`quantity`)
bool <- `quantity` == `quantity`
quantity <- quantity(`string`)
quantity <- `quantity`.add(`quantity`).sub(`int`)
int <- `quantity`.asInteger() + sign(`quantity`)
int <- `quantity`.compareTo(`quantity`)
double <- `quantity`.asApproximateFloat()
"#;

const ADDRESSES: &str = r#"
bool <- isIP(`string`) || isCIDR(`string`)
bool <- ip.isCanonical(`string`)
bool <- `ip`.isLoopback() || `ip`.isUnspecified() || `ip`.isGlobalUnicast()
bool <- `ip`.isLinkLocalMulticast() || `ip`.isLinkLocalUnicast()
bool <- `cidr`.containsIP(`string`) || `cidr`.containsIP(`ip`)
bool <- `cidr`.containsCIDR(`string`) || `cidr`.containsCIDR(`cidr`)
bool <- `ip` == `ip`
bool <- type(`T`) == net.IP
ip <- ip(`string`)
ip <- `cidr`.ip()
cidr <- cidr(`string`)
cidr <- `cidr`.masked()
int <- `ip`.family() + `cidr`.prefixLength()
string <- string(`ip`) + string(`cidr`)
"#;

const FORMATS: &str = r#"
bool <- `format`.validate(`string`).hasValue()
bool <- `format` == `format`
optional:list:string <- `format`.validate(`string`)
format <- format.named(`string`).value()
"#;

const TWO_VARIABLES: &str = r#"
bool <- `list:T`.all(P, Q, `bool with P=int Q=T`)
bool <- `map:T`.all(P, Q, `bool with P=string Q=T`)
bool <- `map:T`.exists(P, Q, `bool with P=string Q=T`)
bool <- `list:T`.existsOne(P, Q, `bool with P=int Q=T`)
bool <- `map:T`.exists_one(P, Q, `bool with P=string Q=T`)
list:T <- `list:U`.transformList(P, Q, `T with P=int Q=U`)
list:T <- `map:U`.transformList(P, Q, `bool with P=string Q=U`, `T with P=string Q=U`)
map:T <- `map:U`.transformMap(P, Q, `T with P=string Q=U`)
map:T <- `map:U`.transformMap(P, Q, `bool with P=string Q=U`, `T with P=string Q=U`)
map:T <- `list:U`.transformMapEntry(P, Q, `map:T with P=int Q=U`)
optional:T <- `list:T`.first()
optional:T <- `list:T`.last()
list:T <- optional.unwrap(`list:optional:T`)
list:T <- `list:optional:T`.unwrapOpt()
"#;

const VERSIONS: &str = r#"
bool <- isSemver(`string`) || isSemver(`string`, `bool`)
bool <- `semver`.isLessThan(`semver`) || `semver` == `semver`
semver <- semver(`string`, `bool`)
int <- `semver`.major() + `semver`.minor() + `semver`.patch()
int <- `semver`.compareTo(`semver`)
"#;

const MORE_LISTS: &str = r#"
list:T <- `list:T`.slice(`int`, `int`)
list:T <- `list:list:T`.flatten()
list:T <- `list:T`.distinct().reverse()
list:T <- `list:T`.sort()
list:T <- `list:T`.sortBy(P, `N with P=T`)
list:int <- lists.range(`int`)
"#;

pub const ORDERED: &[&str] =
    &["int", "int", "string", "string", "uint", "double", "bytes", "duration", "timestamp", "bool"];

/// Expressions of a type that have no parts. Spaces separate them.
pub fn constants(ty: &str) -> &'static str {
    match ty {
        "bool" => "true false",
        "int" => "0 1 2 3 10 -1 0x1F 9223372036854775807",
        "uint" => "0u 7u 18446744073709551615u",
        "double" => "0.5 1.0 -2.5e3 1e19 .25",
        "string" => {
            r#"'' 'a' ',' 'abc' "abcdefghijk" '12' 'true' '1.5' '1h' 'é\u00e9\n' r'\d' '''a'b''' '2030-01-31T12:00:00Z'"#
        }
        "regex" => {
            r"'^[a-z]+$' 'a' '' r'^\d{1,3}(\.\d{1,3}){3}$' '(?i)x|y' '^(ab)*c?$' r'\pL' '(?=a)'"
        }
        "template" => "'%s' '%s' '%d' '%.2f' '%e' '%b' '%x' '%X' '%o' '%%' '%s%s' '%q' '%.s' '%'",
        "bytes" => r"b'' b'abc' b'\xff'",
        "duration" => "duration('1h') duration('-1.5s') duration('0')",
        "timestamp" => "timestamp('2030-01-31T12:00:00Z') timestamp('1999-12-31T23:59:59.5+01:00')",
        "type" => "int string bool list map type null_type google.protobuf.Duration optional_type",
        "url" => "url('https://example.com')",
        "quantity" => "quantity('1Gi') quantity('nonsense')",
        "ip" => "ip('10.0.0.1')",
        "cidr" => "cidr('10.0.0.0/8')",
        "semver" => "semver('1.2.3')",
        "format" => {
            "format.dns1123Label() format.dns1123Subdomain() format.dns1035Label() format.uri() \
            format.dns1123LabelPrefix() format.dns1123SubdomainPrefix() format.dns1035LabelPrefix() \
            format.qualifiedName() format.labelValue() format.uuid() format.byte() format.date() \
            format.datetime()"
        }
        "dyn" => "dyn(1) dyn('a')",
        _ if ty.starts_with("list:") => "[]",
        _ if ty.starts_with("map:") => "{}",
        _ if ty.starts_with("optional:") => "optional.none()",
        _ => "null",
    }
}
