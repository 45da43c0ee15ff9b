import{a as o}from"./chunk-2T2HVFIV.js";import"./chunk-OEE6Z6OU.js";export{o as QrCode};
