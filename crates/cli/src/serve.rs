//! `partita serve`, `partita backup` and `partita restore`.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use partita_core::text::counted;
use partita_core::{Error, Result};
use partita_server::{Restored, Server, Settings};
use qrcode::render::unicode::Dense1x2;

use crate::Context;

const PORT: u16 = 7278;

#[derive(clap::Args)]
struct Data {
    /// The database of games [default: partita/games.db in your data folder]
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
}

impl Data {
    fn path(self) -> Result<PathBuf> {
        if let Some(path) = self.data {
            return Ok(path);
        }
        let folder = dirs::data_dir().map(|folder| folder.join("partita"));
        let folder = folder.filter(|folder| std::fs::create_dir_all(folder).is_ok());
        Ok(folder
            .ok_or_else(|| Error::io("there is no data folder to keep games in; pass --data"))?
            .join("games.db"))
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  partita serve --lan")]
pub struct ServeArgs {
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1", value_name = "H")]
    host: String,
    /// The port; 0 picks one [default: 7278, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Let others on your network play, and print their address as a QR code
    #[arg(long, conflicts_with_all = ["host", "public_url"])]
    lan: bool,
    /// The address of a proxy in front of the server, such as https://games.example.org
    #[arg(long, value_name = "URL", value_parser = origin)]
    public_url: Option<String>,
    #[command(flatten)]
    data: Data,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

fn origin(text: &str) -> std::result::Result<String, &'static str> {
    let text = text.trim_end_matches('/');
    match text.split_once("://") {
        Some(("http" | "https", name)) if !name.is_empty() && !name.contains(['/', '?', '#', ' ']) => {
            Ok(text.into())
        }
        _ => Err("give http:// or https:// and a host, with no path"),
    }
}

fn listen(host: &str, port: Option<u16>) -> Result<(TcpListener, SocketAddr)> {
    let listener = match TcpListener::bind((host, port.unwrap_or(PORT))) {
        Err(error) if error.kind() == ErrorKind::AddrInUse && port.is_none() => TcpListener::bind((host, 0)),
        bound => bound,
    };
    listener
        .and_then(|listener| listener.local_addr().map(|address| (listener, address)))
        .map_err(|error| Error::io(format!("cannot listen on {host} port {}: {error}", port.unwrap_or(PORT))))
}

/// This machine's addresses on its networks. Those of home and school routers come first.
fn lan_addresses() -> Result<Vec<Ipv4Addr>> {
    let interfaces = if_addrs::get_if_addrs()
        .map_err(|error| Error::io(format!("--lan: cannot list the networks: {error}")))?;
    let interfaces = interfaces.into_iter().filter(|interface| !interface.is_loopback());
    let mut addresses: Vec<_> = interfaces
        .filter_map(|interface| if let IpAddr::V4(ip) = interface.ip() { Some(ip) } else { None })
        .collect();
    addresses.sort_by_key(|ip| (ip.is_link_local(), ip.octets()[0] != 192, ip.octets()[0] != 10));
    if addresses.is_empty() {
        Err(Error::impossible("--lan: this machine is not on a network"))
    } else {
        Ok(addresses)
    }
}

pub fn run(args: ServeArgs, context: &Context) -> Result<()> {
    let host = if args.lan { Ipv4Addr::UNSPECIFIED.to_string() } else { args.host };
    let (listener, mut address) = listen(&host, args.port)?;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let lan = if args.lan { lan_addresses()? } else { Vec::new() };
    let lan: Vec<String> = lan.iter().map(|ip| format!("http://{ip}:{}", address.port())).collect();
    let (url, data, proxied) = (format!("http://{address}/"), args.data.path()?, args.public_url.is_some());
    let shared_url = args.public_url.or(lan.first().cloned());
    let server = Server::open(Settings {
        data: data.clone(),
        host,
        shared_url: shared_url.clone(),
        proxied,
        spelling: crate::context::flag,
    })?;
    context.answer(&serde_json::json!({ "url": url, "shared_url": shared_url }), || {
        format!("partita is at {url}")
    })?;
    if let Some(code) = lan.first().and_then(|url| qrcode::QrCode::new(url).ok()) {
        // Terminals are mostly dark, so it is the light modules that are printed.
        let code = code.render::<Dense1x2>().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        context.note(format_args!("On your network: {}\n{code}", lan.join(" or ")));
    }
    context.note(format_args!("Games are kept in {}. Ctrl-C stops the server.", data.display()));
    if !args.no_open {
        // A browser may not return until it is closed. If there is none, the address is printed anyway.
        std::thread::spawn(move || opener::open_browser(&url));
    }
    server.run(listener)
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  partita backup games-copy.db")]
pub struct BackupArgs {
    /// The new file. To restore it, serve it with --data
    to: PathBuf,
    #[command(flatten)]
    data: Data,
}

pub fn backup(args: BackupArgs, context: &Context) -> Result<()> {
    let games = partita_server::backup(&args.data.path()?, &args.to)?;
    let text = || format!("Copied {} to {}.", counted(games as usize, "game"), args.to.display());
    context.answer(&serde_json::json!({ "games": games }), text)
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  partita restore games-copy.db")]
pub struct RestoreArgs {
    /// The backup, which stays as it is
    from: PathBuf,
    #[command(flatten)]
    data: Data,
}

pub fn restore(args: RestoreArgs, context: &Context) -> Result<()> {
    let data = args.data.path()?;
    let Restored { games, replaced } = partita_server::restore(&args.from, &data)?;
    let replaced = replaced.map(|path| path.display().to_string());
    let text = || {
        let kept = replaced.as_ref().map_or(String::new(), |path| format!(" What it held is now in {path}."));
        format!("Restored {} to {}.{kept}", counted(games as usize, "game"), data.display())
    };
    context.answer(&serde_json::json!({ "games": games, "replaced": replaced }), text)
}
