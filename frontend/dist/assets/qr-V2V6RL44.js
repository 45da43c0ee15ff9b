import{a as o}from"./chunk-DMP4ULEC.js";import"./chunk-L52L54A2.js";export{o as QrCode};
