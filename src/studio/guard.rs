//! Keeps out other sites' pages, which the user's browser would otherwise let reach this port.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_own = |scheme: &str, value: &HeaderValue| {
        // Browsers leave out the usual port.
        let suffix = if port == 80 { String::new() } else { format!(":{port}") };
        let own = ["127.0.0.1", "localhost"].map(|host| format!("{scheme}{host}{suffix}"));
        own.iter().any(|own| own.as_bytes().eq_ignore_ascii_case(value.as_bytes()))
    };
    let headers = request.headers();
    // A link from elsewhere may open the page, but nothing else may be asked for from there.
    let is_embedded = request.uri().path() != "/"
        && headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
    let is_welcome = headers.contains_key(header::HOST)
        && headers.get_all(header::HOST).iter().all(|host| is_own("", host))
        && headers.get_all(header::ORIGIN).iter().all(|origin| is_own("http://", origin))
        && !is_embedded;
    let mut response = match is_welcome {
        true => next.run(request).await,
        false => StatusCode::FORBIDDEN.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
