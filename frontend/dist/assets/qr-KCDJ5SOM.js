import{a as o}from"./chunk-6PG4SSOR.js";import"./chunk-WL7RKCGV.js";export{o as QrCode};
