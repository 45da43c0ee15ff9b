import{a as o}from"./chunk-QPAL3CVU.js";import"./chunk-CCK6K42G.js";export{o as QrCode};
