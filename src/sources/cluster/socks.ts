// The bundled command can load a CommonJS package late only through a module of its own.
export { SocksClient } from "socks";
