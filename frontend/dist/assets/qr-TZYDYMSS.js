import{a as o}from"./chunk-J4SIFZPC.js";import"./chunk-IRBPGD55.js";export{o as QrCode};
